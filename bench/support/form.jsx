// A form of six fields, made with MUI.
import { Alert, Button, Checkbox, FormControlLabel, MenuItem, Stack, TextField } from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Order() {
  const [saves, setSaves] = useState(0);
  function save(event) {
    event.preventDefault();
    window.saved = Object.fromEntries(new FormData(event.target));
    setSaves(saves + 1);
  }
  return (
    <Stack component="form" spacing={2} width={400} onSubmit={save}>
      <h1>New order</h1>
      <TextField name="name" label="Name" />
      <TextField name="email" label="Email" type="email" />
      <TextField name="product" label="Product" />
      <TextField name="quantity" label="Quantity" type="number" />
      <TextField name="country" label="Country" select defaultValue="">
        {["Denmark", "Norway", "Sweden"].map((country) => (
          <MenuItem key={country} value={country}>
            {country}
          </MenuItem>
        ))}
      </TextField>
      <FormControlLabel control={<Checkbox name="gift" />} label="Gift wrap" />
      <Button type="submit">Save</Button>
      {saves > 0 && <Alert>Order {saves} saved</Alert>}
    </Stack>
  );
}

createRoot(document.querySelector("main")).render(<Order />);
