<script>
  const booking = $state({ guests: 1, day: "", room: "single", budget: 50 });
</script>

<label>Guests <input type="number" bind:value={booking.guests} /></label>
<label>Day <input type="date" bind:value={booking.day} /></label>
<label>Budget <input type="range" bind:value={booking.budget} /></label>
<label>
  Room
  <select bind:value={booking.room}>
    <option value="single">One bed</option>
    <option value="double">Two beds</option>
  </select>
</label>
<button onclick={() => (window.saved = $state.snapshot(booking))}>Book</button>
