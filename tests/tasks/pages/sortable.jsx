// Two sortable lists: SortableJS uses the browser's drag and drop, and dnd-kit follows the pointer.
import { DndContext } from "@dnd-kit/core";
import { SortableContext, arrayMove, useSortable } from "@dnd-kit/sortable";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import Sortable from "sortablejs";

window.saved = {};

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  const style = { padding: 10, translate: `0 ${transform?.y ?? 0}px` };
  return (
    <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </div>
  );
}

function Lists() {
  const [trees, setTrees] = useState(["Ash", "Birch", "Oak"]);
  window.saved.trees = trees;
  const move = ({ active, over }) =>
    setTrees(arrayMove(trees, trees.indexOf(active.id), trees.indexOf(over.id)));
  const sort = (list) => {
    const onEnd = () => (window.saved.fruit = [...list.children].map((item) => item.textContent));
    const sortable = new Sortable(list, { animation: 150, onEnd });
    return () => sortable.destroy();
  };
  return (
    <>
      <DndContext onDragEnd={move}>
        <SortableContext items={trees}>
          {trees.map((id) => (
            <Item key={id} id={id} />
          ))}
        </SortableContext>
      </DndContext>
      <div ref={sort}>
        {["Apple", "Pear", "Plum"].map((name) => (
          <div key={name} style={{ padding: 10, cursor: "grab" }}>
            {name}
          </div>
        ))}
      </div>
    </>
  );
}

createRoot(document.querySelector("main")).render(<Lists />);
