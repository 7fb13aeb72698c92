import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fixture, jsonLines, modstage } from '../support/cli.ts'

const COUNTS = { ...JSON.parse(readFileSync(fixture('counts.json'), 'utf8')), 'engine-more': 38 }

test.each(Object.entries(COUNTS))('the %s suite passes, as it does on Claude Code', async (suite, count) => {
  const { stdout, code } = await modstage(['test', '--json', fixture(suite)])
  const records = jsonLines(stdout)
  expect(records.filter(({ status }) => status !== 'pass')).toEqual([])
  expect([records.length, code]).toEqual([count, 0])
})

test('each test of the must-fail suite gets the verdict in its name', async () => {
  const { stdout, code } = await modstage(['test', '--json', fixture('must-fail')])
  const records = jsonLines(stdout)
  expect(records.filter(({ id, status }) => (status === 'pass') !== id.includes('pass: '))).toEqual([])
  expect([records.length, code]).toEqual([12, 1])
})
