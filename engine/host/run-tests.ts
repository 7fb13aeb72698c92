import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Host } from './host-contract.ts'
import type { TestFileEvent, TestFileRequest } from './kit/kit-contract.ts'
import { Stopped } from './process/stopped.ts'

const TEST_FILE = /\.test\.tsx?$/

/** A mod's `*.test.ts(x)` files, in the order that they run. */
export function findTestFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((one, other) => (one.name < other.name ? -1 : 1))
    .flatMap(entry => {
      const path = join(folder, entry.name)
      return entry.isDirectory() ? findTestFiles(path) : TEST_FILE.test(entry.name) ? [path] : []
    })
}

/** Runs a whole test file. A test that takes the child down fails, and the rest run in the next child. */
export async function runTests(
  host: Host,
  request: TestFileRequest,
  onEvent: (event: TestFileEvent) => void,
): Promise<void> {
  for (let from = 0; ; from++) {
    let names: string[] = []
    let startedAt = performance.now()
    try {
      return await host.runTestFile({ ...request, from }, event => {
        if (event.type === 'declared') names = event.names
        if (event.type === 'outcome') from++
        if (event.type === 'outcome' || event.type === 'declared') startedAt = performance.now()
        onEvent(event)
      })
    } catch (error) {
      if (!(error instanceof Stopped)) throw error
      const failure = { message: `${error.message}\n\n${error.fix}`, places: [] }
      const name = names[from]
      if (name === undefined) return onEvent({ type: 'broken', stage: names.length > 0 ? 'end' : 'load', failure })
      const ms = performance.now() - startedAt
      onEvent({ type: 'outcome', outcome: { name, status: 'fail', ms, failure, reported: [], advice: [] } })
      if (from + 1 === names.length) return
    }
  }
}
