// Shown under a field that was changed both here and somewhere else.

import { button, fill, h } from "./dom.js";
import { t } from "./language.js";

export function conflictPanel(field, signal) {
  const panel = h("div.conflict.note.warn", { role: "alert" });
  const draw = () => {
    panel.hidden = field.theirs === null;
    if (panel.hidden) return fill(panel);
    fill(panel,
      h("p.verdict", null, t("This was also changed in another editor or tab", "这里的内容在其他编辑器或标签页中也被修改了")),
      h("p", null, t("Yours is above. The file now has:", "上面是你在本页的版本，文件中现在的版本是：")),
      h("pre", null, field.theirs || t("(nothing)", "（空）")),
      h("div.actions", null,
        button(".outlined.mine", null, t("Keep mine", "保留本页的版本"), () => field.settle(true)),
        button(".outlined.theirs", null, t("Take the file’s", "采用文件中的版本"), () => field.settle(false))),
      h("p", null, t("Either way, the other version is kept as a backup in ", "无论选哪个，另一个版本都会备份在 "), h("code", null, field.backups)));
  };
  field.addEventListener("conflict", draw, { signal });
  draw();
  return panel;
}
