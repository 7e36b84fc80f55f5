// The extension's database, read and written behind its back.

/**
 * Runs in the background. Gives every store's keys and values, after making `changes`.
 * @param {any} global
 * @param {{clear?: boolean, put?: Record<string, [unknown, unknown][]>}} [changes]
 */
async function access(global, { clear = false, put = {} } = {}) {
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = request.oncomplete = () => resolve(request.result);
      request.onerror = request.onabort = () => reject(new Error(String(request.error)));
    });
  const database = await result(global.indexedDB.open("inkgate"));
  const names = [...database.objectStoreNames];
  const transaction = database.transaction(
    names,
    clear || Object.keys(put).length ? "readwrite" : "readonly",
    {
      durability: "strict",
    },
  );
  const stores = names.map(async (name) => {
    const store = transaction.objectStore(name);
    if (clear) store.clear();
    for (const [key, value] of put[name] ?? []) store.put(value, key);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
    return [name, keys.map((key, at) => [key, values[at]])];
  });
  const [records] = await Promise.all([Promise.all(stores), result(transaction)]);
  database.close();
  return JSON.stringify(Object.fromEntries(records));
}

/** Every record, as pairs of key and value by store, after making `changes`. */
export async function records(session, changes) {
  return JSON.parse(await session.driver.inBackground(access, changes));
}
