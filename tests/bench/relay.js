// A bare Node Socket.IO relay: no rules, no storage, no sign-in. It prints its port.
import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http, { pingInterval: 20_000, serveClient: false });

io.on("connection", (socket) => {
  socket.on("command", (data, acknowledge) => acknowledge(data));
  socket.on("send_each", (text, acknowledge) => {
    let number = 0;
    for (const each of io.sockets.sockets.values()) each.emit("view", { to: number++, text });
    acknowledge();
  });
});

http.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => console.log(http.address().port));
