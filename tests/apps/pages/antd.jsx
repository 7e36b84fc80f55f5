import { Button, Card, Col, Input, Row, Space, Statistic, Table, Tag, Typography } from "antd";
import { mounting } from "./react.jsx";
import { start } from "./records.js";

const columns = [
  { title: "Name", dataIndex: "name" },
  { title: "Status", dataIndex: "status", render: (status) => <Tag>{status}</Tag> },
  { title: "Total", dataIndex: "total" },
  { title: "Updated", dataIndex: "updated" },
  {
    title: "Actions",
    render: () => (
      <Space>
        <a href="#edit">Edit</a>
        <Button danger>Delete</Button>
      </Space>
    ),
  },
];

const App = ({ title, intro, action, figures, rows }) => (
  <>
    <Typography.Title>{title}</Typography.Title>
    <Typography.Paragraph>{intro}</Typography.Paragraph>
    <Row gutter={16}>
      {figures.map(([name, value]) => (
        <Col key={name} span={8}>
          <Card>
            <Statistic title={name} value={value} />
          </Card>
        </Col>
      ))}
    </Row>
    <Space>
      <Input placeholder="Search" />
      <Button>{action}</Button>
    </Space>
    <Table rowKey="id" columns={columns} dataSource={rows} pagination={false} />
  </>
);

start({ mount: mounting(App), row: "tr" });
