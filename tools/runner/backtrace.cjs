// Turns an engine's stack trace into function names, files and lines.

'use strict';

const {spawnSync} = require('node:child_process');
const fs = require('node:fs');
const {SectionId} = require('./binary.cjs');
const {toBytes} = require('./bytes.cjs');
const {scratchFolder} = require('./scratch.cjs');

const MAX_LINES = 50;

/**
 * @typedef {object} Frame
 * @property {number} index The function's.
 * @property {number} offset The instruction's, in the module.
 * @property {string} name Demangled, or empty if the module has none.
 */

/**
 * @param {unknown} error
 * @param {import('./binary.cjs').Binary} binary
 * @param {number} codeShift
 * @returns {Frame[]} The program's frames, the innermost first.
 */
function framesOf(error, binary, codeShift) {
  const trace = error instanceof Error ? String(error.stack) : '';
  const names = binary.functionNames();
  const frames =
      [...trace.matchAll(/wasm-function\[(\d+)\]:(0x[0-9a-f]+)/g)].map(
          ([, index, offset]) => ({
            index: Number(index),
            offset: Number(offset) - codeShift,
            name: names.get(Number(index)) ?? ''
          }));
  // The compiler renames a `main` that has no parameters.
  const plain = demangled(
      frames.map(({name}) => name === '__original_main' ? 'main' : name));
  return frames.map((frame, depth) => ({...frame, name: plain[depth] ?? ''}));
}

/**
 * Returns the lines that one of LLVM's tools prints, or nothing if it is not
 * installed or fails. A backtrace is still of use without it.
 * @param {string} tool
 * @param {string[]} args
 * @param {string[]} lines Its input.
 * @param {number} [file] Becomes its descriptor 3.
 */
function askLLVM(tool, args, lines, file) {
  const prefix = process.env.STACKVM_LLVM_PREFIX;
  for (const command
           of [...prefix ? [`${prefix}/bin/${tool}`] : [], `${tool}-22`,
               tool]) {
    const {status, stdout} = spawnSync(command, args, {
      input: toBytes(lines.map((line) => `${line}\n`).join('')),
      stdio: ['pipe', 'pipe', 'ignore', file ?? 'ignore'],
      encoding: 'latin1',
      maxBuffer: Infinity,
    });
    if (status === 0) return stdout;
  }
  return undefined;
}

/**
 * Returns each frame's functions with their places, the inlined ones first.
 * @param {Frame[]} frames
 * @param {import('./binary.cjs').Binary} binary
 * @returns {{name: string, place: string}[][]}
 */
function sourcePlaces(frames, binary) {
  const code = binary.section(SectionId.CODE);
  if (!code || !binary.section('.debug_line')) return [];
  // The module's own file may start with a script, or have changed by now.
  let file;
  try {
    file = fs.openSync(
        toBytes(`${scratchFolder()}/.module-${process.pid}`), 'wx+', 0o600);
    fs.writeFileSync(file, binary.bytes);
  } catch {
    return [];
  }
  const addresses =
      frames.map(({offset}) => `0x${(offset - code.start).toString(16)}`);
  const output = askLLVM(
                     'llvm-symbolizer', ['--obj=/dev/fd/3', '--no-debuginfod'],
                     addresses, file) ??
      '';
  return output.split('\n\n').map(
      (answer) => [...answer.matchAll(/(.+)\n(.+)/g)]
                      .filter(([, , place]) => !place.startsWith('??'))
                      .map(
                          ([, name, place]) =>
                              ({name, place: place.replace(/(:0)+$/, '')})));
}

/**
 * The linker demangles names unless it is told not to.
 * @param {string[]} names
 */
function demangled(names) {
  if (!names.some((name) => /^_[ZR]/.test(name))) return names;
  return askLLVM('llvm-cxxfilt', [], names)?.split('\n') ?? names;
}

/**
 * Shortens recursion: a run of lines that comes again and again is given once.
 * @param {string[]} lines
 */
function withoutRepeats(lines) {
  const MAX_PERIOD = 12;
  const kept = [];
  for (let start = 0; start < lines.length;) {
    let period = 1, end = start;
    for (; period <= MAX_PERIOD; period++) {
      for (end = start + period;
           end < lines.length && lines[end] === lines[end - period];)
        end++;
      if (end - start >= 4 * period) break;
    }
    if (period > MAX_PERIOD) {
      kept.push(lines[start++]);
    } else {
      kept.push(
          ...lines.slice(start, start + period),
          `    ... ${
              period > 1 ? `these ${period} frames repeat` :
                           'this frame repeats'}`);
      start = end;
    }
  }
  return kept;
}

/**
 * @param {Frame[]} frames
 * @param {import('./binary.cjs').Binary} binary
 */
function describeFrames(frames, binary) {
  const places = sourcePlaces(frames, binary);

  const lines =
      withoutRepeats(frames.flatMap(({index, offset, name: linked}, depth) => {
        const inlined = places[depth] ?? [], own = inlined.pop();
        // The symbolizer takes the outermost name from the name section too,
        // but at an offset that counts from elsewhere.
        const name = linked || own?.name;
        const address = `wasm-function[${index}]:0x${offset.toString(16)}`;
        const where = own ? `${own.place}, ${address}` : address;
        return [
          ...inlined.map(
              (part) => `    at ${part.name} (${part.place}, inlined)`),
          name ? `    at ${name} (${where})` : `    at ${where}`,
        ];
      }));
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), '    ...'] :
                                    lines;
}

module.exports = {
  describeFrames,
  framesOf
};
