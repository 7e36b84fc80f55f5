import "element-plus/dist/index.css";
import ElementPlus from "element-plus";
import { createApp, nextTick, reactive } from "vue";
import { start } from "./records.js";

const template = `<h2>{{ title }}</h2><el-alert :title="intro" />
  <el-row><el-col v-for="[name, value] in figures" :span="8"><el-statistic :title="name" :value="value" /></el-col></el-row>
  <el-button>{{ action }}</el-button>
  <el-table :data="rows" stripe>
    <el-table-column type="index" />
    <el-table-column prop="name" label="Name" />
    <el-table-column label="Status" #default="{ row }"><el-tag>{{ row.status }}</el-tag></el-table-column>
    <el-table-column prop="comments" label="Comments" />
    <el-table-column prop="updated" label="Updated" />
    <el-table-column #default><el-button>Edit</el-button><el-button type="danger">Delete</el-button></el-table-column>
  </el-table>`;

function mount(element, model) {
  const data = reactive(model);
  createApp({ template, data: () => data })
    .use(ElementPlus)
    .mount(element);
  return (model) => (Object.assign(data, model), nextTick());
}

start({ mount, row: "tr" });
