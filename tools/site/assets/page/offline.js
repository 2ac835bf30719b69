// Starts the service worker, which keeps the whole site for use with no network.

import { t } from "./language.js";
import { showProgress } from "./loading.js";
import { site } from "./site.js";

const { dataset } = document.documentElement;

// Reading navigator.serviceWorker throws where the browser refuses storage.
export async function keepOffline() {
  try {
    navigator.serviceWorker.onmessage = ({ data }) => showProgress({ part: "offline", ...data });
    const registration = await navigator.serviceWorker.register(`${site.root}offline.js`, { updateViaCache: "none" });
    await registration.update().catch(() => {}); // there may be no network
    const { installing } = registration;
    if (installing) await new Promise((resolve) => (installing.onstatechange = () => ["activated", "redundant"].includes(installing.state) && resolve()));
    dataset.offline = registration.active || registration.waiting ? "ready" : "failed";
  } catch {
    dataset.offline = navigator.onLine ? "impossible" : "failed";
  }
  showProgress({ part: "offline", finished: true });
}

// Clearing the site's data takes the course with it.
export const forgetOffline = () => standing() === "ready" && (dataset.offline = "failed");

// An earlier visit may have kept the course already.
const standing = () => dataset.offline ?? (site.controlled && "ready");

export const offlineWords = () => ({
  ready: t("The course is kept in this browser, and opens with no network. MNIST is kept once a cell has used it.", "课程已保存在本浏览器中，断网也能打开。MNIST 会在单元格首次用到它之后保存下来。"),
  failed: t("The course could not be kept for use offline. That is tried again when you reload.", "未能保存课程供离线使用，刷新页面后会重试。"),
  impossible: t("Here the course needs the network: use offline takes an https:// address, and a browser that lets sites store data.", "此处使用本课程需要联网：离线使用要求网址以 https:// 开头，且浏览器允许网站存储数据。"),
})[standing()] ?? t("The course is not yet kept for use offline. That follows once the compiler has loaded.", "课程尚未保存供离线使用，编译器加载完成后会自动保存。");
