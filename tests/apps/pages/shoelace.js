// Web components, whose text is shown through slots.
import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/badge/badge.js";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/card/card.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import { start } from "./records.js";

const card = ({ name, status, comments, updated }) => `<sl-card class=record>
  <strong slot=header>${name}</strong><sl-badge>${status}</sl-badge><p>${comments}</p><small>${updated}</small>
  <div slot=footer><sl-switch>Notify</sl-switch><sl-button>Open</sl-button></div></sl-card>`;

function mount(element, model) {
  const show = ({ title, intro, action, figures, rows }) => {
    element.innerHTML = `<h1>${title}</h1><p>${intro}</p><sl-button>${action}</sl-button>
      <div>${figures.map(([name, value]) => `<sl-card>${name}: ${value}</sl-card>`).join("")}</div>
      <div>${rows.map(card).join("")}</div>`;
  };
  show(model);
  return show;
}

start({ mount, row: ".record" });
