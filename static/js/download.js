/** Puts a file among the browser's downloads. @param {File} file */
export function download(file) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: file.name }).click();
}
