/**
 * Firefox and WebKit behind one small interface, as Playwright drives only its own builds of them. Each acts in one
 * place at a time: the page that was opened, its widget's frame, or the newest tab.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

const FRAME = 'document.querySelector("rectree-widget")?.shadowRoot?.querySelector("iframe")';

async function appeared(find) {
  await expect.poll(find, { timeout: 60_000 }).toBeTruthy();
  return find();
}

export async function firefox() {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
  const page = await browser.newPage();
  let place = page;
  return {
    async open(url) {
      place = page;
      await page.goto(url);
    },
    async enterFrame() {
      place = await appeared(() => page.frames().find((frame) => frame.url().includes("frame.html")));
    },
    async enterNewTab() {
      place = await appeared(async () => (await browser.pages()).find((tab) => tab.url().includes("index.html")));
    },
    evaluate: (expression) => place.evaluate(expression),
    async click(selector, part = 0.5) {
      const element = await place.$(selector);
      const { width, height } = await element.boundingBox();
      await element.click({ offset: { x: width * part, y: height / 2 } });
    },
    resize: (width, height) => page.setViewport({ width, height }),
    tap: (x, y) => page.touchscreen.tap(x, y),
    back: () => page.evaluate("history.back()"),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function webKit() {
  const port = await freePort();
  const command = ["-a", "-s", "-screen 0 1400x1100x24", process.env.WEBKIT_DRIVER, `--port=${port}`];
  const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
  const stop = () => process.kill(-driver.pid);
  process.on("exit", stop);

  let base = `http://127.0.0.1:${port}`;
  async function call(path, body?, method = body ? "POST" : "GET") {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await appeared(() => call("/status").catch(() => false));
  base += `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  const first = await call("/window");

  const evaluate = (expression) => call("/execute/sync", { script: `return ${expression}`, args: [] });
  const find = (value) => call("/element", { using: "css selector", value });
  const idOf = (element) => Object.values(element)[0];
  return {
    async open(url) {
      await call("/window", { handle: first });
      await call("/url", { url });
    },
    enterFrame: async () => call("/frame", { id: await appeared(() => evaluate(FRAME)) }),
    async enterNewTab() {
      const handle = await appeared(async () => (await call("/window/handles")).find((other) => other !== first));
      await call("/window", { handle });
    },
    evaluate,
    async click(selector, part = 0.5) {
      const origin = await find(selector);
      const { width } = await call(`/element/${idOf(origin)}/rect`);
      const move = { type: "pointerMove", origin, x: Math.round(width * (part - 0.5)), y: 0 };
      const actions = [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
      await call("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    resize: (width, height) => call("/window/rect", { width, height }),
    // WebKitGTK's driver has only a mouse. So its events are named a finger's, and it leaves as a finger does.
    async tap(x, y) {
      await evaluate('void Object.defineProperty(PointerEvent.prototype, "pointerType", { get: () => "touch" })');
      const press = [
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      const actions = [
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        ...press,
        { type: "pointerMove", x: 0, y: 0 },
      ];
      await call("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    back: () => call("/back", {}),
    async type(text) {
      const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      await call("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    async close() {
      await call("", undefined, "DELETE").catch(() => {});
      process.off("exit", stop);
      stop();
    },
  };
}
