import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['tests/{unit,conformance,cli}/**/*.test.{ts,tsx}'],
    // The default leaves one core idle, which on a CI runner is half of them.
    maxWorkers: '100%',
    // Generous, because many tests start the real CLI and CI machines are slow. No test asserts a time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
