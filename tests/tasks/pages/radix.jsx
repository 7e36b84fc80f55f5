// A Radix select in a Radix dialog, which a Radix menu opens.
import * as Dialog from "@radix-ui/react-dialog";
import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Select from "@radix-ui/react-select";
import { useState } from "react";
import { createRoot } from "react-dom/client";

function Members() {
  const [isOpen, setOpen] = useState(false);
  const [role, setRole] = useState("Viewer");
  return (
    <>
      <Menu.Root>
        <Menu.Trigger>Members</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content>
            <Menu.Item onSelect={() => setOpen(true)}>Invite</Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <Dialog.Root open={isOpen} onOpenChange={setOpen}>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
          <Dialog.Content style={{ position: "fixed", inset: 100, background: "white" }}>
            <Dialog.Title>Invite a member</Dialog.Title>
            <Select.Root value={role} onValueChange={setRole}>
              <Select.Trigger aria-label="Role">
                <Select.Value />
              </Select.Trigger>
              <Select.Portal>
                <Select.Content style={{ background: "white" }}>
                  <Select.Viewport>
                    {["Viewer", "Editor", "Owner"].map((name) => (
                      <Select.Item key={name} value={name}>
                        <Select.ItemText>{name}</Select.ItemText>
                      </Select.Item>
                    ))}
                  </Select.Viewport>
                </Select.Content>
              </Select.Portal>
            </Select.Root>
            <Dialog.Close onClick={() => (window.saved = role)}>Send</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </>
  );
}

createRoot(document.querySelector("main")).render(<Members />);
