// A page to mark up.

/** One-key shortcuts, a panel that scrolls, and a menu that closes at the least sign of leaving. */
export const app = (save = "Save", rows = [1, 2, 3, 4, 5, 6, 7, 8, 9]) => `<!doctype html>
<html lang=en><title>Orders</title>
<style>
  body { font: 16px sans-serif; margin: 0 auto; padding-top: 140px; width: 60%; height: 3000px }
  button { padding: 8px 20px } li { height: 40px }
  ul { height: 160px; overflow: auto; border: 1px solid } [role=menu] { position: absolute; background: #eee }
</style>
<h1>Orders</h1>
<button id=save onclick="saved++"><span>${save}</span></button> <button id=more>More</button>
<div role=menu hidden><button role=menuitem>Archive</button></div>
<ul>${rows.map((row) => `<li>Order ${row} <button>Delete</button>`).join("")}</ul>
<label>Card <input value=4111-secret></label> <label>Memo <textarea>secret</textarea></label>
<select><option>secret</select> <div contenteditable><h2>secret</h2></div>
<script>
  var saved = 0, keys = [], menu = document.querySelector("[role=menu]");
  document.addEventListener("keydown", (event) => keys.push(event.key));
  more.onclick = () => (menu.hidden = false);
  onblur = more.onblur = more.onmouseleave = () => (menu.hidden = true);
</script>`;
