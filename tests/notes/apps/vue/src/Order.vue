<script setup>
defineProps(["number"]);
</script>

<template>
  <li :id="`order-${number}`">
    Order {{ number }} <b class="total">{{ number * 3 }} euros</b>
    <button>Cancle</button>
  </li>
</template>
