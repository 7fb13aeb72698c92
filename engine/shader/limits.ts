/** Claude Code's limits on a shader file, as `claude plugin validate` holds them. */
export const LIMITS = {
  sourceBytes: 131_072,
  nesting: 200,
  branches: 64,
  turns: 64,
  range: 1024,
  indexedEntries: 16,
  tableRows: 256,
  magnitude: 1e18,
  passes: 24,
  textures: 16,
  vertices: 65_536,
  steps: 16_384,
  unrolledSteps: 262_144,
  bits: 16_384,
  bytes: 160e6,
} as const
