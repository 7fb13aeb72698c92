import { join, relative, sep } from 'node:path'
import { workFolder, writeWhole } from '../../output/work-folder.ts'
import type { FileCoverage } from '../../wire/coverage.ts'

/** lcov has no place for a version but the test's name. */
const TEST_NAME = 'modstage_format_1'

const countReached = (parts: { hits: number }[]): number => parts.filter(({ hits }) => hits > 0).length

const recordOf = ({ file, lines, branches }: FileCoverage): string[] => [
  `TN:${TEST_NAME}`,
  `SF:${relative(process.cwd(), file).replaceAll(sep, '/')}`,
  ...lines.map(({ line, hits }) => `DA:${line},${hits}`),
  `LF:${lines.length}`,
  `LH:${countReached(lines)}`,
  ...branches.map(({ line, block, way, hits }) => `BRDA:${line},${block},${way},${hits}`),
  `BRF:${branches.length}`,
  `BRH:${countReached(branches)}`,
  'end_of_record',
]

/** Writes `.modstage/coverage/lcov.info` in `root`, with paths from the current folder, and gives its path. */
export function writeLcov(root: string, files: FileCoverage[]): string {
  const file = join(workFolder(root), 'coverage', 'lcov.info')
  writeWhole(root, file, `${files.flatMap(recordOf).join('\n')}\n`)
  return file
}
