// The floor: all that any Node server must do for a request.
import { createServer } from "node:http";

const BODY = '{"code":"SOLD_OUT"}';
const HEADERS = ["content-type", "application/json", "content-length", String(BODY.length)];

createServer((request, response) => {
  request.on("data", () => {}).on("end", () => response.writeHead(409, HEADERS).end(BODY));
}).listen(Number(process.env.PORT), "127.0.0.1");
