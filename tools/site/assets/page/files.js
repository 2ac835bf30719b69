// The Files dialog: where the work is kept, and the way in and out for copies and data.

import { showDialog } from "./dialog.js";
import { button, fill, h, iconButton } from "./dom.js";
import { download } from "./download.js";
import { saveAll, unsaved } from "./field.js";
import { say, t } from "./language.js";
import { megabytes } from "./loading.js";
import { offlineWords } from "./offline.js";
import { ask, Refusal } from "./server.js";
import { site } from "./site.js";
import { storage, whereWords } from "./storage.js";

export const downloadAsShown = async () => download(await ask("download", { unsaved: unsaved() }));

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${megabytes(bytes)} MB`);

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(file.size ? reader.result.slice(reader.result.indexOf(",") + 1) : "");
  reader.onerror = () => reject(new Refusal(t(`${file.name} cannot be read.`, `无法读取 ${file.name}。`)));
  reader.readAsDataURL(file);
});

export const addFile = async (file) => ask("addFile", { name: file.name, data: await base64(file) });
export const downloadFile = async (file) => download({ name: file.name, data: await base64(file) });

async function add(file) {
  try {
    if (file.size > site.maxFile) {
      throw new Refusal(t(`${file.name} is larger than the limit of ${site.maxFile >> 20} MB; use a part of it.`, `${file.name} 超过了 ${site.maxFile >> 20} MB 的上限；请只使用其中一部分。`));
    }
    // A chapter's copy is merged with the one here, but a project or a data file takes its place.
    const { copies, data } = await ask("files");
    const replaces = [...(copies ?? []), ...(data ?? [])].some(({ name }) => name === file.name) && !site.chapters.some((chapter) => `${chapter}.md` === file.name);
    if (replaces && !confirm(t(`Replace the ${file.name} that is here?`, `要替换现有的 ${file.name} 吗？`))) {
      throw new Refusal(t(`${file.name} was not added.`, `未添加 ${file.name}。`));
    }
    return h("p.note.good", null, (await addFile(file)).map(say).join(" "));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return h("p.note.bad", null, error.message);
  }
}

async function promise() {
  if (storage.refused) return "";
  return (await navigator.storage?.persisted().catch(() => false))
    ? t("The browser has agreed not to delete it by itself.", "浏览器已承诺不会自行删除这些数据。")
    : t("The browser has not promised to keep it, and may delete it if the device runs short of space.", "浏览器尚未承诺长期保留这些数据，设备空间不足时可能会将其删除。");
}

export async function showFiles() {
  const [outcomes, lists] = [h("div.outcomes", { role: "status" }), h("div")];
  const line = ({ name, size: bytes }, removable) => h("li", { "data-name": name }, h("code", null, name), h("span", null, size(bytes)),
    iconButton("download", t(`Download ${name}`, `下载 ${name}`), async () => download(await ask("getFile", { name })), { class: "get" }),
    removable && iconButton("remove", t(`Delete ${name}`, `删除 ${name}`), async () => {
      if (confirm(t(`Delete ${name}? This cannot be undone.`, `要删除 ${name} 吗？删除后无法恢复。`))) await ask("removeFile", { name }).finally(list);
    }, { class: "remove" }));
  const section = (title, files, removable) => (files?.length ? [h("p.eyebrow", null, title), h("ul", null, files.map((file) => line(file, removable)))] : []);

  async function list() {
    const { copies, data } = await ask("files");
    fill(lists, section(t("Your copies", "我的副本"), copies, false), section(t("Data files", "数据文件"), data, true));
  }

  const picker = h("input", { type: "file", multiple: true, hidden: true, async onchange() {
    const working = h("p.note", null, t("Adding…", "正在添加……"));
    fill(outcomes, working);
    await saveAll();
    for (const file of [...picker.files]) working.before(await add(file));
    working.remove();
    picker.value = "";
    dispatchEvent(new Event("rescued")); // the home page draws itself again
    await list();
  } });

  showDialog(".own-files", t("Files", "文件"),
    h("p", null, whereWords(), t(" ", ""), await promise()),
    h("p", null, offlineWords()),
    h("div.actions", null, picker,
      button(".primary", "add", t("Add files", "添加文件"), () => picker.click()),
      button(".outlined", "download", t("Download everything", "全部下载"), async () => (await saveAll(), download(await ask("archive"))), { id: "archive" })),
    h("p.remark", null, t("Add a data file for cells to read, or a chapter’s copy, a report or a downloaded zip from another browser or the installed labbook.",
      "可以添加供单元格读取的数据文件，也可以添加来自其他浏览器或本机 labbook 的副本、实验报告或下载的压缩包。")),
    outcomes, lists);
  await saveAll();
  await list();
}
