// MUI's app bar, with a dialog and a drawer that each have a field.
import * as Mui from "@mui/material";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Shell() {
  const [open, setOpen] = useState("");
  const close = () => setOpen("");
  return (
    <Mui.Box sx={{ height: 3000 }}>
      <Mui.AppBar>
        <Mui.Toolbar>
          <Mui.Button id="open-modal" color="inherit" onClick={() => setOpen("modal")}>
            Rename
          </Mui.Button>
          <Mui.Button id="open-drawer" color="inherit" onClick={() => setOpen("drawer")}>
            Filter
          </Mui.Button>
          <Mui.Button id="account" color="inherit" sx={{ ml: "auto" }}>
            Account
          </Mui.Button>
        </Mui.Toolbar>
      </Mui.AppBar>
      <Mui.Dialog open={open === "modal"} onClose={close}>
        <Mui.DialogContent>
          <Mui.TextField id="modal-field" label="Name" />
        </Mui.DialogContent>
      </Mui.Dialog>
      <Mui.Drawer anchor="right" open={open === "drawer"} onClose={close}>
        <Mui.IconButton id="shut" onClick={close} sx={{ m: 2, ml: "auto" }}>
          ×
        </Mui.IconButton>
        <Mui.TextField id="drawer-field" label="Words" sx={{ m: 2 }} />
      </Mui.Drawer>
    </Mui.Box>
  );
}

createRoot(document.querySelector("main")).render(<Shell />);
