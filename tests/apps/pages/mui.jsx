// Its rows are keyed by position, so a node goes from one record to another.
import * as Mui from "@mui/material";
import { mounting } from "./react.jsx";
import { NAMES, start } from "./records.js";

const App = ({ title, intro, action, figures, rows }) => (
  <Mui.Container>
    <Mui.Typography variant="h4">{title}</Mui.Typography>
    <Mui.Typography>{intro}</Mui.Typography>
    <Mui.Stack direction="row" spacing={2}>
      {figures.map(([name, value]) => (
        <Mui.Card key={name}>
          <Mui.CardContent>
            <Mui.Typography>
              {name}: {value}
            </Mui.Typography>
            <Mui.Button>Details</Mui.Button>
          </Mui.CardContent>
        </Mui.Card>
      ))}
    </Mui.Stack>
    <Mui.TextField label="Search" />
    <Mui.Button>{action}</Mui.Button>
    <Mui.Table size="small">
      <Mui.TableBody>
        {rows.map((row, at) => (
          <Mui.TableRow key={at}>
            <Mui.TableCell>
              <Mui.Checkbox />
            </Mui.TableCell>
            <Mui.TableCell>{row.name}</Mui.TableCell>
            <Mui.TableCell>
              <Mui.Chip label={row.status} />
            </Mui.TableCell>
            <Mui.TableCell>{row.comments}</Mui.TableCell>
            <Mui.TableCell>{row.updated}</Mui.TableCell>
            <Mui.TableCell>
              <Mui.Button>Edit</Mui.Button>
              <Mui.Button>Delete</Mui.Button>
            </Mui.TableCell>
          </Mui.TableRow>
        ))}
      </Mui.TableBody>
    </Mui.Table>
  </Mui.Container>
);

start({ mount: mounting(App), row: "tr", names: NAMES.orders });
