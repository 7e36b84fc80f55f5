<script setup>
import Order from "./Order.vue";
import Panel from "./Panel.vue";
</script>

<template>
  <Panel>
    <h1 id="title">Recnet orders</h1>
    <ul>
      <Order v-for="number in [7, 8, 9]" :key="number" :number="number" />
    </ul>
  </Panel>
</template>
