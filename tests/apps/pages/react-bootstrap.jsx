import "bootstrap/dist/css/bootstrap.css";
import { Alert, Badge, Button, Container, Form, ListGroup, Nav } from "react-bootstrap";
import { mounting } from "./react.jsx";
import { start } from "./records.js";

const App = ({ title, intro, action, figures, rows }) => (
  <Container>
    <h1>{title}</h1>
    <Alert>{intro}</Alert>
    <Nav>
      {figures.map(([name, value]) => (
        <Nav.Link key={name}>
          {name} <Badge>{value}</Badge>
        </Nav.Link>
      ))}
    </Nav>
    <Button>{action}</Button>
    <ListGroup>
      {rows.map((row) => (
        <ListGroup.Item key={row.id} className="d-flex gap-3">
          <Form.Check />
          <div className="me-auto">
            <div className="fw-bold">{row.name}</div>
            {row.updated}
          </div>
          <Badge>{row.comments}</Badge>
          <Button size="sm">Remove</Button>
        </ListGroup.Item>
      ))}
    </ListGroup>
  </Container>
);

start({ mount: mounting(App), row: ".list-group-item" });
