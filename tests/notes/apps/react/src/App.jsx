import Paper from "@mui/material/Paper";
import Order from "./Order.jsx";

export default function App() {
  return (
    <Paper sx={{ padding: 2 }}>
      <h1 id="title">Recnet orders</h1>
      <ul>
        {[7, 8, 9].map((number) => (
          <Order key={number} number={number} />
        ))}
      </ul>
    </Paper>
  );
}
