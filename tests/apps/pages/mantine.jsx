// Cards that nothing declares to be rows, keyed by position.
import "@mantine/core/styles.css";
import { Badge, Button, Card, Group, MantineProvider, Paper, SimpleGrid, Text, Title } from "@mantine/core";
import { mounting } from "./react.jsx";
import { start } from "./records.js";

const App = ({ title, intro, action, figures, rows }) => (
  <MantineProvider>
    <Title>{title}</Title>
    <Text>{intro}</Text>
    <Group>
      {figures.map(([name, value]) => (
        <Paper key={name} p="md" withBorder>
          <Text size="xs">{name}</Text>
          <Text fw={700}>{value}</Text>
        </Paper>
      ))}
    </Group>
    <Button>{action}</Button>
    <SimpleGrid cols={3}>
      {rows.map((row, at) => (
        <Card key={at} withBorder>
          <Group>
            <Text>{row.name}</Text>
            <Badge>{row.status}</Badge>
          </Group>
          <Text size="sm">{row.comments}</Text>
          <Text size="sm">{row.updated}</Text>
          <Group>
            <Button>Open</Button>
            <Button variant="light">Archive</Button>
          </Group>
        </Card>
      ))}
    </SimpleGrid>
  </MantineProvider>
);

start({ mount: mounting(App), row: ".mantine-Card-root" });
