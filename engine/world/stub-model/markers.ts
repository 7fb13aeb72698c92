import { choicesIn, DESCRIBES, fillPlaceholder } from './sample-values.ts'

/** Words that lead up to a form that the reply is to have. */
export const CUE =
  /json|format|\bform\b|shape|schema|template|exactly|\blines?\b|\blike\b|such as|example|e\.g\.|\b(reply|respond|answer|return|output|write|emit|print|send|end|finish|start|begin|append|add|include|wrap|put|close|sign|prefix)\b|格式|形式|输出|輸出|出力|返回|回复|형식|출력/i
const FORBIDS = /\b(never|not|don't|no)\b[^.\n]{0,20}$/i
const CUE_REACH = 240

/** What a prompt calls the material that it passes on, which is no part of the reply. */
const MATERIAL =
  /^\W*(user|assistant|human|claude|system|transcript|conversation|prompt|context|input|messages?|history|diff|tool|important|note|rules?|examples?|format|never|always|warning|critical|https?)\b/i

const PLACEHOLDER =
  /<(?![/!])([^<>\n]{1,80})>|(?<!\{)\{([^{}\n"]{1,60})\}|(?<!\[)\[([^[\]\n]{2,60})\](?![\](])|\.\.\.|…/g
const hasPlaceholder = (text: string): boolean => text.search(PLACEHOLDER) >= 0

/** The names of a line's columns, as in `term | meaning (one sentence)`. */
const COLUMNS = /^(\w[^|\n<:=]{0,120})(?: \| \w[^|\n]{0,160})+$/
/** Two columns with another mark between them, as in `term :: meaning`. */
const PAIR = /^(\w+)( (?:::|\||—|–|=>|->|→) )(\w+)$/

/** Each form has the label that tells it from the others as its first group. Of two that overlap, the earlier counts. */
const FORMS = [
  // A fenced block in a language of the mod's own
  /^[ \t]*```(?!json\b)([\w-]+)\n[^`]{1,600}\n[ \t]*```/gm,
  // A block of JSON that is to close the answer
  /(?<=\b(?:[Aa]ppend|[Ee]nd|[Ff]inish)\b[^.\n]{0,80}:\s*\n)```(json)\n[^`]{1,600}\n```/g,
  // <mood>…</mood>
  /<([a-z][\w-]*)(?: [^<>\n]*)?>(?:(?!<\1>)[^]){0,240}?<\/\1>/gi,
  // <!-- progress: … -->
  /<!--\s*([\w-]+).{0,160}?-->/g,
  // [[next: …]]
  /\[\[\s*([\w-]+).{0,160}?\]\]/g,
  // A line: RISK=low
  /(?<=^[ \t]*)\W{0,4}([A-Z][A-Z\d_ -]{0,24})\**\s?[:=].{1,160}$/gm,
  // A line: Mood: <word>
  /(?<=^[ \t]*)\W{0,4}(\p{L}[\p{L}\d_ -]{0,24})\**\s?[:=：]\s*[<{[].{1,160}$/gmu,
  // A line: mood: happy|sad, or score: 1-5
  /(?<=^[ \t]*)(\p{L}[\p{L}\d_ -]{0,24}): (?:[\w-]+(?: ?\| ?[\w-]+)+|\d+-\d+)$/gmu,
  // In quotes: "Mood: calm"
  /(?<=[`"'“])\W{0,4}(\p{L}[\p{L}\d_ -]{0,24})[:=：] ?[^`"'”\n]{1,100}(?=[`"'”])/gu,
  // [confidence: high]
  /\[([A-Za-z][\w-]{1,24})[:=][^\]\n]{1,100}\]/g,
  // …prefix decisions with DECISION:
  /(?<=\b(?:prefix|start|begin)\w* [^.\n]{0,30}\bwith )([A-Z][A-Z\d_]{1,24}):(?= [a-z]|[.,]|$)/gim,
  // …of the form TL;DR: <text>
  /(?<=\b(?:of the form|in the form(?:at)?|such as|e\.g\.,?|new line|sign off with):? )(?=\S*[:=#@])([^\s"`]+)(?:(?! or |\. )[^\n]){0,80}(?<!\.)/gi,
  // Within a sentence: STATUS=ok
  /\b([A-Z][A-Z\d_]{2,24})(?:=|: ?)(?:<[^>\n]+>|[\w|.-]*[\dA-Za-z])/g,
  // A line: <emoji> - <title>
  /(?<=^[ \t]*)(<[^<>\n]{1,60}>)(?:[^\w\n]{1,5}<[^<>\n]{1,60}>)+$/gm,
  // A line: term | meaning
  new RegExp(COLUMNS, 'gm'),
  // …one per line as term :: meaning
  /(?<=\b(?:as|form|format):? ["`]?)(\w+) (?:::|\||—|–|=>|->|→) \w+(?=["`]?\.?$)/gm,
  // Any line that follows "like this:"
  /(?<=\b(?:line|marker|tag|form|format|with|like|as)\b[^.\n]{0,40}:[ \t]*\n\s*)([^\s(]+)(?!\S*\().{0,80}(?<![.:])$/gim,
  // Anything in quotes after "the line"
  /(?<=\b(?:line|marker|tag|token|form)\b[^.\n`"]{0,40}[`"])([^\s`"]+)[^`"\n]{0,80}(?=[`"])/gi,
]

function fill(form: string, label: string, index: number): string {
  const [, left, mark, right = ''] = PAIR.exec(form) ?? []
  if (left) return [left, right].map(name => fillPlaceholder(name, '', index)).join(mark)
  if (COLUMNS.test(form))
    return form
      .split(' | ')
      .map(name => fillPlaceholder(name, '', index))
      .join(' | ')
  const [, open, body = '', close] = /^(<[\w-]+>)([^<]+)(<\/[\w-]+>)$/.exec(form) ?? []
  if (open && DESCRIBES.test(body)) return `${open}${fillPlaceholder(body, label, index)}${close}`
  const [, lead, wish = ''] = /^([^:<[{]+: )((?:the|your|one|a short|a brief) [\w ,-]+)$/i.exec(form) ?? []
  if (lead) return lead + fillPlaceholder(wish, label, index)
  if (/^N\. \w+$/.test(form)) return `${index + 1}. ${fillPlaceholder('', '', index)}`
  // A form that is no more than how a line starts.
  if (/(?<!:):$|^[-*•>]$/.test(form)) return `${form} ${fillPlaceholder('', label, index)}`
  const filled = form
    .replace(/(?<=[:=] ?)\d+-\d+/, '<$&>')
    .replace(PLACEHOLDER, (whole, ...groups: (string | undefined)[]) => {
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
      const lead = instructions.slice(Math.max(0, at - CUE_REACH), at)
      // In any language, a blank to fill in that follows a colon is asked for.
      const isCued = followsOne || CUE.test(lead) || (/[:：]\s*$/.test(lead) && /[:=：] ?<[^<>]+>$/.test(form))
      if (!isKnown && isCued && !FORBIDS.test(lead) && !MATERIAL.test(label)) found.push({ at, end, label, form })
    }
  }
  return found
    .sort((a, b) => a.at - b.at)
    .map(({ form, label }, place) => fill(form.trim(), label, /\d/.test(label) ? index + place : index))
}
