/** The cells that each spacing step takes in the terminal, in VS Code, and in a `mono` Box. */
export const STEP_CELLS = {
  across: { xs: 1, sm: 1, md: 2, lg: 3, xl: 4 },
  down: { xs: 0, sm: 0, md: 1, lg: 1, xl: 2 },
} as const
