// Pipes between the parts of one program.
//
// Node cannot make a pipe, so each is a nameless file that one end appends to
// and the other reads, and that is emptied whenever all of it has been read.

'use strict';

const fs = require('node:fs');
const {EventType, FdFlag, refuse} = require('./abi.cjs');
const {toBytes} = require('./bytes.cjs');
const {adopt, assign, freeDescriptor, Trait} = require('./descriptors.cjs');
const {scratchFolder} = require('./scratch.cjs');
const {announce, awaitChange, Word, words} = require('./shared.cjs');

/** @typedef {import('./descriptors.cjs').OpenFile} OpenFile */

const CAPACITY = 65536;

/** Returns the descriptors of a new pipe's reading and writing ends. */
function makePipe() {
  const first = freeDescriptor(), second = freeDescriptor(first + 1);
  const path = toBytes(`${scratchFolder()}/.pipe-${process.hrtime.bigint()}`);
  const reader =
      adopt(fs.openSync(path, 'wx+', 0o600), Trait.PIPE | Trait.READABLE);
  assign(first, reader);
  try {
    const writer = adopt(fs.openSync(path, 'a'), Trait.PIPE | Trait.WRITABLE);
    reader.peer = writer;
    writer.peer = reader;
    return [first, assign(second, writer)];
  } catch (error) {
    assign(first);
    throw error;
  } finally {
    fs.unlinkSync(path);
  }
}

/** @param {OpenFile} reader */
const unread = (reader) => fs.fstatSync(reader.host).size - reader.position;

/**
 * @param {OpenFile} file
 * @param {number} event
 */
function pipeReadiness(file, event) {
  const {peer} = file;
  const available = event === EventType.READ ? unread(file) :
      peer                                   ? CAPACITY - unread(peer) :
                                               0;
  return {ready: available > 0 || !peer, hangup: !peer, available};
}

/**
 * @param {OpenFile} file
 * @param {number} event
 * @param {Uint8Array[]} buffers
 */
function transferPipe(file, event, buffers) {
  file.retain();
  try {
    while (!pipeReadiness(file, event).ready) {
      if (file.flags & FdFlag.NONBLOCK) refuse('EAGAIN');
      // With one thread, nothing would ever make room.
      if (event === EventType.WRITE && words[Word.WORKERS] === 0) break;
      awaitChange(Word.PIPE_EVENTS);
    }
    announce(Word.PIPE_EVENTS);
    if (event === EventType.WRITE)
      return file.peer ? fs.writevSync(file.host, buffers) : refuse('EPIPE');
    const length = fs.readvSync(file.host, buffers, file.position);
    file.position += length;
    if (unread(file) === 0) fs.ftruncateSync(file.host, file.position = 0);
    return length;
  } finally {
    file.release();
  }
}

module.exports = {
  makePipe,
  pipeReadiness,
  transferPipe
};
