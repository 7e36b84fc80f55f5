import "vuetify/dist/vuetify.css";
import { createApp, nextTick, reactive } from "vue";
import { createVuetify } from "vuetify/dist/vuetify.esm.js";
import { NAMES, start } from "./records.js";

const template = `<v-app><v-toolbar :title="title"><v-btn>{{ action }}</v-btn></v-toolbar><p>{{ intro }}</p>
  <div><v-chip v-for="[name, value] in figures">{{ name }} ({{ value }})</v-chip></div>
  <v-list><v-list-item v-for="row in rows" :title="row.name" :subtitle="row.updated">
    <template #append><v-chip>{{ row.comments }}</v-chip><v-btn>Archive</v-btn></template>
  </v-list-item></v-list></v-app>`;

function mount(element, model) {
  const data = reactive(model);
  createApp({ template, data: () => data })
    .use(createVuetify())
    .mount(element);
  return (model) => (Object.assign(data, model), nextTick());
}

start({ mount, row: ".v-list-item", names: NAMES.orders });
