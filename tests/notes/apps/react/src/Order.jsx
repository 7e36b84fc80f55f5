import Button from "@mui/material/Button";

function Total({ number }) {
  return <b className="total">{number * 3} euros</b>;
}

export default function Order({ number }) {
  return (
    <li id={`order-${number}`}>
      Order {number} <Total number={number} />
      <Button>Cancle</Button>
    </li>
  );
}
