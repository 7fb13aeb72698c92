/** The format of text baselines. Format 2 added the last section, `said`. */
export const TEXT_FORMAT = 2
export const SAID_HEADING = 'said'

export const textHeader = (format = TEXT_FORMAT): string => `modstage snapshot, format ${format}`

export function formatOf(text: string): number | undefined {
  const format = /^\ufeff?modstage snapshot, format ([1-9]\d*)\r?\n/.exec(text)?.[1]
  return format === undefined ? undefined : Number(format)
}

/** As much of a snapshot's text as a baseline of this format holds. */
export function inFormat(format: number, text: string): string {
  if (format >= TEXT_FORMAT) return text
  const [held = ''] = text.split(`\n${SAID_HEADING}\n`)
  return held.replace(textHeader(), textHeader(format))
}
