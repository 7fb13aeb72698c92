import { choicesIn, DESCRIBES, fillPlaceholder } from './sample-values.ts'

/** Words that lead up to a form that the reply is to have. */
export const CUE =
  /json|format|\bform\b|shape|schema|template|exactly|\blines?\b|\blike\b|such as|example|e\.g\.|\b(reply|respond|answer|return|output|write|emit|print|send|end|finish|start|begin|append|add|include|wrap|put)\b|格式|形式|输出|輸出|出力|返回|回复|형식|출력/i
const CUE_REACH = 240

/** What a prompt calls the material that it passes on, which is no part of the reply. */
const MATERIAL =
  /^\W*(user|assistant|human|claude|system|transcript|conversation|prompt|context|input|messages?|history|diff|tool|important|note|rules?|examples?|format|never|always|warning|critical|https?)\b/i

const PLACEHOLDER =
  /<(?![/!])([^<>\n]{1,80})>|(?<!\{)\{([^{}\n"]{1,60})\}|(?<!\[)\[([^[\]\n]{2,60})\](?![\](])|\.\.\.|…/g
const hasPlaceholder = (text: string): boolean => text.search(PLACEHOLDER) >= 0

/** The names of a line's columns, as in `term | meaning (one sentence)`. */
const COLUMNS = /^(\w[^|\n<:=]{0,120})(?: \| \w[^|\n]{0,160})+$/

/** Each form has the label that tells it from the others as its first group. */
const FORMS = [
  /^[ \t]*```(?!json\b)([\w-]+)\n[^`]{1,600}\n[ \t]*```/gm,
  /<([a-z][\w-]*)(?: [^<>\n]*)?>(?:(?!<\1>)[^]){0,240}?<\/\1>/gi,
  /<!--\s*([\w-]+).{0,160}?-->/g,
  /\[\[\s*([\w-]+).{0,160}?\]\]/g,
  /(?<=^[ \t]*)\W{0,4}([A-Z][A-Z\d_ -]{1,24})\**\s?[:=].{1,160}$/gm,
  /(?<=^[ \t]*)\W{0,4}(\p{L}[\p{L}\d_ -]{0,24})\**\s?[:=：]\s*[<{[].{1,160}$/gmu,
  /(?<=[`"'“])\W{0,4}(\p{L}[\p{L}\d_ -]{0,24})[:=：] ?[^`"'”\n]{1,100}(?=[`"'”])/gu,
  /\[([A-Za-z][\w-]{1,24})[:=][^\]\n]{1,100}\]/g,
  /\b([A-Z][A-Z\d_]{2,24})(?:=|: ?)(?:<[^>\n]+>|[\w|.-]*\w)/g,
  /(?<=^[ \t]*)(<[^<>\n]{1,60}>)(?:[^\w\n]{1,5}<[^<>\n]{1,60}>)+$/gm,
  new RegExp(COLUMNS, 'gm'),
  /(?<=\b(?:line|marker|tag|form|format|with|like|as)\b[^.\n]{0,40}:[ \t]*\n\s*)(\S+).{0,80}(?<![.:])$/gim,
  /(?<=\b(?:line|marker|tag|token)\b[^.\n`"]{0,40}[`"])([^\s`"]+)[^`"\n]{0,80}(?=[`"])/gi,
]

function fill(form: string, label: string, index: number): string {
  if (COLUMNS.test(form))
    return form
      .split(' | ')
      .map(name => fillPlaceholder(name, '', index))
      .join(' | ')
  const [, open, body = '', close] = /^(<[\w-]+>)([^<]+)(<\/[\w-]+>)$/.exec(form) ?? []
  if (open && DESCRIBES.test(body)) return `${open}${fillPlaceholder(body, label, index)}${close}`
  const filled = form.replace(PLACEHOLDER, (whole, ...groups: (string | undefined)[]) => {
    const words = groups.slice(0, 3).find(Boolean) ?? ''
    const isOwnBracket = form.includes(`</${words.split(' ')[0]}>`) || (whole === form && words.startsWith(label))
    if (!isOwnBracket) return fillPlaceholder(words, label, index)
    return whole.startsWith('[') ? `[${fill(words, label, index)}]` : whole
  })
  return filled
    .replace(/\bNN?\b/g, count => (count === 'N' ? '3' : '70'))
    .replace(/[\w-]+(?: ?\| ?[\w-]+)+/, choice => (hasPlaceholder(form) ? choice : (choicesIn(choice)[0] ?? choice)))
}

export const asksForOpening = (instructions: string): boolean =>
  /\b(begin|start|open|prefix) (each|every|your|all|the)\b|\bfirst line\b/i.test(instructions)

/** The marker lines, tags and blocks that these instructions ask for, filled in. `index` varies what they hold. */
export function askedMarkers(instructions: string, index = 0): string[] {
  const found: { at: number; end: number; label: string; form: string }[] = []
  for (const pattern of FORMS) {
    for (const { 0: form, 1: label = '', index: at } of instructions.matchAll(pattern)) {
      const end = at + form.length
      const isKnown = found.some(other => other.label === label || (at < other.end && end > other.at))
      const followsOne = found.some(other => other.end <= at && at - other.end < 3)
      const isCued = followsOne || CUE.test(instructions.slice(Math.max(0, at - CUE_REACH), at))
      if (!isKnown && isCued && !MATERIAL.test(label)) found.push({ at, end, label, form })
    }
  }
  return found
    .sort((a, b) => a.at - b.at)
    .map(({ form, label }, place) => fill(form.trim(), label, /\d/.test(label) ? index + place : index))
}
