import { relative, sep } from 'node:path'
import { printableJson } from '../../../engine/protocol/printable.ts'
import { formatPlace, type SourcePlace } from '../../../engine/protocol/problem.ts'
import type { TestRecord } from '../../../engine/protocol/test-record.ts'
import { paint } from '../../output/colors.ts'
import { safeText, shortPath } from '../../output/describe-problem.ts'
import { countOf, type Tally } from '../../test/test-mods.ts'
import { codeFrame } from './code-frame.ts'

export type Reporter = {
  /** `base` is the folder that file names are given from. */
  record(record: TestRecord, base: string): void
  print(text: string): void
  finish(tally: Tally, ms: number): void
}

const LABELS = {
  pass: paint('green', 'PASS '),
  fail: paint(['red', 'bold'], 'FAIL '),
  error: paint(['red', 'bold'], 'ERROR'),
  skip: paint('yellow', 'SKIP '),
}
const MAX_PLACES = 6
/** Times under this are noise. */
const SLOW_MS = 100

const fileName = (file: string, base: string): string => relative(base, file).replaceAll(sep, '/') || '.'
const placeLine = (place: SourcePlace): string => `at ${formatPlace({ ...place, file: shortPath(place.file) })}`
const reportOf = ({ reported = [] }: TestRecord): string[] =>
  reported.length > 0 ? [['the engine reported:', ...reported.map(line => `  ${line}`)].join('\n')] : []

function detailsOf(record: TestRecord): string[] {
  const { status, reason, places = [], advice = [] } = record
  if (status === 'pass') return advice.map(line => paint('yellow', `note: ${safeText(line)}`))
  const where = [...new Set(places.map(placeLine))].slice(0, MAX_PLACES).map(line => paint('dim', safeText(line)))
  const frame = places[0] ? codeFrame(places[0]) : []
  return [safeText(reason ?? ''), frame.join('\n'), where.join('\n'), ...reportOf(record).map(safeText)].filter(Boolean)
}

export const summariseTests = (tally: Tally): string =>
  `${countOf(tally)} tests: ${tally.pass} passed, ${tally.fail} failed, ${tally.error} errors, ${tally.skip} skipped`

export function textReporter(): Reporter {
  let lastFile: string | undefined
  return {
    record(record, base) {
      const { file, name, status, ms = 0 } = record
      const lines = file === lastFile ? [] : [`${lastFile ? '\n' : ''}${paint('bold', safeText(fileName(file, base)))}`]
      lastFile = file
      const time = ms >= SLOW_MS ? paint('dim', ` (${Math.round(ms)} ms)`) : ''
      lines.push(`  ${LABELS[status]} ${safeText(name).replaceAll('\n', ' ')}${time}`)
      const details = detailsOf(record)
        .join('\n\n')
        .replace(/^(?=.)/gm, ' '.repeat(8))
      if (details) lines.push(status === 'pass' || status === 'skip' ? details : `\n${details}\n`)
      process.stdout.write(`${lines.join('\n')}\n`)
    },
    print: text => void process.stdout.write(`${safeText(text)}\n`),
    finish(tally, ms) {
      const summary = paint(tally.fail + tally.error > 0 ? 'red' : 'green', summariseTests(tally))
      console.log(`\n${summary}\n${paint('dim', `Ran in ${(ms / 1000).toFixed(2)} s`)}`)
    },
  }
}

export function testJson(record: TestRecord, base: string): object {
  const { file, name, status, expected = null, reason, places } = record
  const why = status === 'pass' ? (reason ?? null) : [reason, ...reportOf(record)].filter(Boolean).join('\n\n')
  return { id: `${fileName(file, base)} > ${name}`, status, expected, reason: why, place: places?.[0] }
}

export function jsonReporter(): Reporter {
  return {
    record: (record, base) => console.log(printableJson(testJson(record, base))),
    print: text => void process.stderr.write(`${safeText(text)}\n`),
    finish() {},
  }
}
