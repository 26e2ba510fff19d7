// The basic bundle draws every figure here at a quarter of the whole one's size, but only the whole one has types.
declare module 'plotly.js-basic-dist-min' {
  export { default } from 'plotly.js-dist-min'
}
