import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createServer } from "node:tls";
import { onTestFinished } from "vitest";

const SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -";

/** Puts HTTPS in front of a server for the length of a test, and gives its address. */
export async function behindTls(url: string): Promise<string> {
  const pem = execFileSync("openssl", SELF_SIGNED.split(" "), { stdio: "pipe" });
  const proxy = createServer({ key: pem, cert: pem }, (socket) => {
    const upstream = connect(Number(new URL(url).port), "127.0.0.1");
    socket.on("error", () => upstream.destroy());
    upstream.on("error", () => socket.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `https://127.0.0.1:${proxy.address().port}`;
}
