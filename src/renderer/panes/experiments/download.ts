/** Saves a file where the browser keeps downloads. */
export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  URL.revokeObjectURL(href)
}
