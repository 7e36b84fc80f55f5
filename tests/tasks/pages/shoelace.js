// Shoelace's web components, whose controls are in shadow roots.
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/themes/light.css";

document.querySelector("main").innerHTML = `<form>
  <sl-input name="name" label="Name"></sl-input>
  <sl-select name="size" label="Size"><sl-option value="s">Small</sl-option><sl-option value="l">Large</sl-option></sl-select>
  <sl-switch name="gift">Gift</sl-switch>
  <sl-button type="submit">Order</sl-button>
</form>`;
document.forms[0].addEventListener("submit", (event) => {
  event.preventDefault();
  window.saved = Object.fromEntries(new FormData(event.target));
});
