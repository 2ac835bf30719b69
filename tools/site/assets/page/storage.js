// How the browser's storage stands, and the warnings that come before work is lost.

import { button } from "./dom.js";
import { t } from "./language.js";
import { dismiss, notify } from "./notices.js";
import { forgetOffline } from "./offline.js";
import { site, usedKey } from "./site.js";

const margin = 20e6; // bytes of free room below which the learner is warned
let askedToPersist = false;
let measured = -Infinity;
let unkept = false;
const displaced = new Set(); // of File: copies that outlived the site's data, and that another tab has since begun anew

export const storage = {
  used: site.used, // the learner has work here
  refused: false,
  cleared: false, // the site's data was cleared while this page was open, and nothing has been stored since
};

// The dialog's module needs the connection, which needs this one.
const files = () => import("./files.js");
export const filesButton = (spec, attributes) => button(spec, "folder", t("Files", "文件"), async () => (await files()).showFiles(),
  { title: t("Your copies and data files: add, download, back up", "你的副本和数据文件：添加、下载、备份"), ...attributes });

export const whereWords = () => (storage.refused
  ? t("This browser does not let the site store anything, so your work lasts only while this page is open. Download your copy before you leave it.",
    "本浏览器不允许网站存储数据，你的作答只在本页打开期间有效。离开本页之前，请先下载副本。")
  : t("Your work is kept in this browser, on this device, and is sent nowhere. Clearing the site’s data, or closing a private window, deletes it: download a copy now and then.",
    "你的作答只保存在这台设备的这个浏览器中，不会上传到任何地方。清除网站数据或关闭无痕窗口都会将其删除，请定期下载副本。"));

const rescue = () => (document.documentElement.dataset.chapter
  ? button(".outlined", "download", t("Download my copy", "下载我的副本"), async () => (await files()).downloadAsShown(), { id: "rescue" })
  : filesButton(".outlined"));

async function watchRoom() {
  if (performance.now() - measured < 10_000) return;
  measured = performance.now();
  const { quota, usage } = (await navigator.storage?.estimate().catch(() => {})) ?? {};
  if (!(quota - usage < margin)) return dismiss("room");
  notify("room", t("This browser has little room left for your work. Download it, and delete data files or free some space on the device.",
    "浏览器中可用于保存作答的空间不多了。请先下载备份，再删除一些数据文件或清理设备空间。"), { action: filesButton(".outlined") });
}

async function setCleared(cleared) {
  if (storage.cleared === cleared) return;
  storage.cleared = cleared;
  if (document.documentElement.dataset.chapter) (await import("./field.js")).saving.dispatchEvent(new Event("change"));
}

const againButton = (storeAgain) => button(".outlined", null, t("Save it again", "重新保存"), storeAgain, { id: "store-again" });

function cleared(storeAgain) {
  setCleared(true);
  forgetOffline();
  askedToPersist = false;
  notify("storage", t("This site’s data has been cleared from the browser. Only the work that this page had open is left, and it goes when you close the page. Save it again, or download it. Your next change saves it too.",
    "浏览器中本站的数据已被清除。现在只剩下本页已打开的作答，关闭本页后也会丢失。请重新保存或下载；继续编辑也会将其重新保存。"),
  { tone: "bad", action: [againButton(storeAgain), rescue()] });
}

function displace(file, storeAgain) {
  displaced.add(file);
  setCleared(true);
  const downloadAll = async () => Promise.all([...displaced].map((await files()).downloadFile));
  notify("storage", t("This site’s data was cleared from the browser, and another tab has begun anew. Your earlier work is not shown, but this page holds it until you close it. Save it again to merge the two, or download it. Your next change merges them too.",
    "浏览器中本站的数据被清除后，另一个标签页已重新开始作答。你先前的作答虽未显示，但在关闭本页之前仍然保留着。重新保存即可将两者合并，也可以下载；继续编辑同样会将两者合并。"),
  { tone: "bad", action: [againButton(storeAgain), button(".outlined", "download", t("Download the earlier work", "下载先前的作答"), downloadAll, { id: "rescue" })] });
}

async function merge(file, storeAgain) {
  displaced.delete(file);
  await (await files()).addFile(file).catch((error) => {
    displace(file, storeAgain);
    throw error;
  });
}

function stored(storeAgain) {
  if (storage.cleared) {
    notify("cleared", t("This site’s data was cleared from the browser. The work on this page is saved again. To bring back other chapters and data files, add a download of them under Files.",
      "浏览器中本站的数据曾被清除。本页的作答已重新保存；其他章节和数据文件，请在“文件”中添加此前下载的备份来恢复。"));
  }
  setCleared(false);
  dismiss("storage");
  for (const file of displaced) merge(file, storeAgain);
  if (!storage.used) notify("kept", whereWords(), { tone: "plain" });
  storage.used = true;
  if (!askedToPersist) navigator.storage?.persist().catch(() => {}); // the Files dialog gives the answer
  askedToPersist = true;
  watchRoom();
  try {
    localStorage.setItem(usedKey, "");
  } catch {
    // The next visit shows the untouched chapter for a moment.
  }
}

// noteStorage takes the worker's word on the database. storeAgain has it store what outlived one that was cleared.
export function noteStorage({ storage: news, file }, storeAgain) {
  const warn = (words) => notify("storage", words, { tone: "bad", action: rescue() });
  ({
    open: watchRoom,
    stored: () => stored(storeAgain),
    cleared: () => cleared(storeAgain),
    displaced: () => displace(file, storeAgain),
    none: () => ((storage.refused = true), warn(whereWords())),
    unkept: () => (unkept = true),
    full: () => warn(t("This browser’s storage is full, so your latest work is not saved. Download your copy, which will have all that is on this page. Then delete data files under Files, or free some space on the device.",
      "浏览器的存储空间已满，最新的作答未能保存。请先下载副本（其中包含本页的全部内容），再到“文件”中删除一些数据文件，或清理设备空间。")),
    refused: () => warn(t("This browser refused to store your latest work. Download your copy, which will have all that is on this page, and then reload.",
      "浏览器拒绝保存你最新的作答。请先下载副本（其中包含本页的全部内容），再刷新页面。")),
  })[news]();
}

addEventListener("beforeunload", (event) => (unkept || storage.cleared) && event.preventDefault());
