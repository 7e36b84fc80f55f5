<script>
  import Order from "./Order.svelte";
  import Panel from "./Panel.svelte";
</script>

<Panel>
  <h1 id="title">Recnet orders</h1>
  <ul>
    {#each [7, 8, 9] as number (number)}
      <Order {number} />
    {/each}
  </ul>
</Panel>
