/** `least` wins where the two bounds cross. */
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value))
