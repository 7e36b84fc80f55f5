// 10,000 rows, of which TanStack Virtual renders those in sight.
import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { createRoot } from "react-dom/client";

function Rows() {
  const panel = useRef(null);
  const list = useVirtualizer({
    count: 10_000,
    getScrollElement: () => panel.current,
    estimateSize: () => 30,
  });
  return (
    <div ref={panel} style={{ height: 300, overflow: "auto" }}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <button
            key={index}
            style={{ position: "absolute", top: start }}
            onClick={() => (window.saved = index)}
          >
            Open {index}
          </button>
        ))}
      </div>
    </div>
  );
}

createRoot(document.querySelector("main")).render(<Rows />);
