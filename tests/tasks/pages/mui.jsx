// A form of MUI's controls, which saves through a dialog.
import * as Mui from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Order() {
  const [order, setOrder] = useState({ name: "", country: "", wood: null, gift: false, speed: "post" });
  const [isAsking, setAsking] = useState(false);
  const [isSaved, setSaved] = useState(false);
  const set = (change) => setOrder((before) => ({ ...before, ...change }));
  async function save() {
    setAsking(false);
    await fetch(location.href);
    window.saved = order;
    setSaved(true);
  }
  return (
    <Mui.Stack spacing={2} sx={{ width: 400 }}>
      <Mui.TextField label="Name" value={order.name} onChange={({ target }) => set({ name: target.value })} />
      <Mui.TextField
        select
        label="Country"
        value={order.country}
        onChange={({ target }) => set({ country: target.value })}
      >
        {["Denmark", "Norway", "Sweden"].map((name) => (
          <Mui.MenuItem key={name} value={name}>
            {name}
          </Mui.MenuItem>
        ))}
      </Mui.TextField>
      <Mui.Autocomplete
        options={["Ash", "Birch", "Oak"]}
        value={order.wood}
        onChange={(_, wood) => set({ wood })}
        renderInput={(props) => <Mui.TextField {...props} label="Wood" />}
      />
      <Mui.FormControlLabel
        label="Gift"
        control={<Mui.Checkbox checked={order.gift} onChange={(_, gift) => set({ gift })} />}
      />
      <Mui.RadioGroup value={order.speed} onChange={(_, speed) => set({ speed })}>
        <Mui.FormControlLabel value="post" label="Post" control={<Mui.Radio />} />
        <Mui.FormControlLabel value="courier" label="Courier" control={<Mui.Radio />} />
      </Mui.RadioGroup>
      <Mui.Button onClick={() => setAsking(true)}>Save</Mui.Button>
      <Mui.Dialog open={isAsking}>
        <Mui.DialogTitle>Place the order?</Mui.DialogTitle>
        <Mui.Button onClick={save}>Confirm</Mui.Button>
      </Mui.Dialog>
      {isSaved && <Mui.Alert>Order saved</Mui.Alert>}
    </Mui.Stack>
  );
}

createRoot(document.querySelector("main")).render(<Order />);
