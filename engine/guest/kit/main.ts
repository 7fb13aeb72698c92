import { expect } from './expect.ts'
import { createMock } from './mock.ts'

export type InlinePlugin = { name: string; tier?: string; register: unknown }

export type DeclaredTest = {
  /** Led by the names of the groups around it. */
  name: string
  options: { timeoutMs?: number; options?: Record<string, unknown>; plugins?: InlinePlugin[] }
  body($: object, on: object): unknown
  /** Its stack says where `test` was called. */
  declaredAt: Error
}

/** What a test file has declared. `isOpen` until it has loaded. */
export type Declarations = { tests: DeclaredTest[]; tier: string; isOpen: boolean }

const TIERS = ['prepend', 'user', 'append', 'builtin']

/** The `claude-code/testing` module of one test file. */
export function createKit(settle: () => Promise<void>): { module: object; declarations: Declarations } {
  const declarations: Declarations = { tests: [], tier: 'user', isOpen: true }
  const groups: string[] = []

  function requireOpen(call: string): void {
    if (!declarations.isOpen) throw new TypeError(`${call}() belongs at the top of the file, not inside a test`)
  }

  function test(name: unknown, ...rest: unknown[]): void {
    requireOpen('test')
    const [options, body] = rest.length > 1 ? rest : [{}, rest[0]]
    if (typeof name !== 'string' || typeof body !== 'function' || typeof options !== 'object' || !options) {
      throw new TypeError('test takes (name, body) or (name, options, body)')
    }
    const fullName = [...groups, name].join(' > ')
    declarations.tests.push({ name: fullName, options, body: body as DeclaredTest['body'], declaredAt: new Error() })
  }

  function describe(name: string, body: () => void): void {
    requireOpen('describe')
    groups.push(name)
    try {
      body()
    } finally {
      groups.pop()
    }
  }

  function tier(name: string): void {
    requireOpen('tier')
    if (!TIERS.includes(name)) throw new TypeError(`tier takes one of ${TIERS.join(', ')}`)
    declarations.tier = name
  }

  return { module: { test, describe, tier, expect, mock: createMock(settle) }, declarations }
}
