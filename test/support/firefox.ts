import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import { onTestFinished } from "vitest";

/**
 * The Firefox that FIREFOX names, or else Debian's, for one test, in the dark theme. It saves files in `downloads`. It reaches only this
 * machine: it looks up no names, and all else goes to a proxy of our own, which hangs up.
 */
export async function launchFirefox(downloads) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "firefox-esr"));
  const executablePath = process.env.FIREFOX ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("install firefox-esr, or set FIREFOX to the path of a Firefox");
  const proxy = createServer((socket) => socket.destroy());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const browser = await launch({
    browser: "firefox",
    executablePath,
    timeout: 120_000,
    // With this, Firefox stops rather than connect to an address that is not local.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxy.address().port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxy.address().port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "layout.css.prefers-color-scheme.content-override": 0,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
    },
  });
  onTestFinished(() => browser.close());
  return browser;
}
