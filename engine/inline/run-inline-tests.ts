import type { SourceFile } from '../loader/source-file.ts'
import { Problem } from '../protocol/problem.ts'
import type { TestRecord } from '../protocol/test-record.ts'
import type { Locate } from '../schema/explain.ts'
import { locateInSource } from '../stories/read-story-module.ts'
import { fieldsOf } from '../protocol/fields.ts'
import { asString } from '../transcript/fields.ts'
import { checkTest } from './check-test.ts'
import { nameTests } from './name-tests.ts'
import { readTests } from './read-tests.ts'
import { type Company, type Judgement, runTest } from './run-test.ts'

export type InlineOptions = Company & { grep?: RegExp; onRecord(record: TestRecord): void }

function asError(error: unknown): Judgement {
  if (!(error instanceof Problem)) throw error
  const { message, fix, place } = error
  return { status: 'error', reason: [message, fix].filter(Boolean).join('\n'), places: place && [place] }
}

async function runFile(source: SourceFile, { grep, onRecord, ...company }: InlineOptions): Promise<void> {
  const { file } = source
  const tests = await readTests(company.host, company.mod, source).catch(asError)
  if (!Array.isArray(tests)) return onRecord({ file, name: 'the inline tests load', ...tests })
  const names = nameTests(tests, file)
  for (const [index, name] of names.entries()) {
    if (grep && name.search(grep) < 0) continue
    const locate: Locate = path => locateInSource(file, 'tests', [index, ...path])
    const judge = async (): Promise<Judgement> => {
      if (names.indexOf(name) < index) throw new Problem('This test repeats an earlier one.', { fix: 'Remove it.' })
      return runTest(checkTest(tests[index], locate), { file, root: company.mod.root, locate }, company)
    }
    const startedAt = performance.now()
    const { places = [], ...judgement } = await judge().catch(asError)
    const ms = performance.now() - startedAt
    const isExplained = ['pass', 'skip'].includes(judgement.status)
    const needsOwnPlace = !isExplained && !places.some(place => place.line === locate([]).line && place.file === file)
    const lined = places.filter(place => place.line !== undefined || place.file !== file)
    const expected = asString(fieldsOf(tests[index]).expect)
    onRecord({ file, name, expected, ms, ...judgement, places: needsOwnPlace ? [...lined, locate([])] : lined })
  }
}

/** Runs the tests of the files that `findInlineTests` gave. A mistake in one test leaves the others to run. */
export async function runInlineTests(sources: SourceFile[], options: InlineOptions): Promise<void> {
  for (const source of sources) await runFile(source, options)
}
