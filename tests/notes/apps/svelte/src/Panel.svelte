<script>
  const { children } = $props();
</script>

<section>{@render children()}</section>
