import { colord, extend } from 'colord'
import a11y from 'colord/plugins/a11y'
import { mix } from '../../terminal/vector/palette.ts'

extend([a11y as unknown as Parameters<typeof extend>[0][number]])

export const LEAST_CONTRAST = 3

/** A hex colour, with any alpha, laid on an opaque one. */
export const over = (color: string, under: string): string => mix(color, under, colord(color).alpha()).slice(0, 7)

export const contrastOf = (ink: string, paper: string): number => colord(over(ink, paper)).contrast(paper)
