import { printable } from '../../../engine/protocol/printable.ts'

/** Text for HTML, XML or GitHub's Markdown, in an element or an attribute. Control characters are spelt out. */
export const escapeMarkup = (text: string): string =>
  printable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"'`]/g, character => `&#${character.charCodeAt(0)};`)
