// Sharing an address, and handing over a file. A page served over plain HTTP on a school network has no clipboard.
import { announce, element, fill } from "./dom.js";
import { t } from "./i18n.js";

export async function shareLink(container, address) {
  const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  const words = copied ? t("The link is copied.") : t("Copy this link:");
  const field = element("input", { readonly: true, value: address });
  fill(container, element("p", {}, element("label", {}, words, field)));
  announce(words);
  if (!copied) field.select();
}

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
