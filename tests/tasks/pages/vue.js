// A list of things to do, in Vue.
import { createApp, reactive } from "vue/dist/vue.esm-bundler.js";

window.saved = reactive([]);
createApp({
  data: () => ({ draft: "", todos: window.saved }),
  template: `
    <form @submit.prevent="todos.push({ text: draft, isDone: false }); draft = ''">
      <input v-model.trim="draft" aria-label="New task">
    </form>
    <TransitionGroup tag="ul">
      <li v-for="todo in todos" :key="todo.text"><label><input type="checkbox" v-model="todo.isDone">{{ todo.text }}</label></li>
    </TransitionGroup>`,
}).mount("main");
