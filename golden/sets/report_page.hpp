// The fixed parts of the HTML report: its style, and the controls of each exhibit.
#pragma once

#include <string_view>

namespace psx::golden {

inline constexpr std::string_view kPageHead = R"html(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="generator" content="psxworld golden check">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<style>
body { margin: 1.5rem; background: #16181d; color: #e3e5ea; font: 15px/1.45 system-ui, sans-serif; }
h1, h2, h3, h4, td { overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; }
h3, h4 { margin: 1rem 0 .4rem; font-size: 1rem; }
a { color: #8dbdff; }
.tally { margin: .2rem 0 1rem; font-size: 1.1rem; }
table { border-collapse: collapse; }
th, td { padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid #2c303a; text-align: left; vertical-align: top; }
td:nth-child(odd) { white-space: nowrap; }
td:nth-child(2) { min-width: 12rem; }
.passed { color: #7bd88f; }
.failed, .error { color: #ff8585; font-weight: bold; }
section { margin-top: 2rem; border-top: 2px solid #ff8585; }
pre, output { margin: .3rem 0; font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
.finding, .packets pre { padding: .4rem .6rem; background: #20232b; }
.controls { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center; margin-bottom: .4rem; }
button { padding: .2rem .7rem; border: 1px solid #4a5060; border-radius: 4px; background: #2c303a; color: inherit;
         font: inherit; cursor: pointer; }
button:disabled { opacity: .4; cursor: default; }
button[aria-pressed=true] { background: #3566b0; }
.zoom { min-width: 2.5rem; text-align: center; }
.pictures { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: .6rem; }
figure { min-width: 0; margin: 0; }
.view { max-height: 60vh; overflow: auto; background: #000; outline: 1px solid #4a5060; cursor: crosshair; }
.sheet { position: relative; width: max-content; }
.sheet img { display: block; image-rendering: pixelated; }
.sheet .other { position: absolute; top: 0; left: 0; visibility: hidden; }
.mark { position: absolute; outline: 2px solid #ffe14d; box-shadow: 0 0 0 3px #000; pointer-events: none; }
</style>
)html";

inline constexpr std::string_view kExhibitControls = R"html(<div class="controls">
<button data-do="blink" aria-pressed="false">Blink</button>
<button data-do="out" aria-label="Zoom out">&minus;</button><span class="zoom"></span>
<button data-do="in" aria-label="Zoom in">+</button>
<button data-do="first">First wrong pixel</button>
<output>Point at a pixel for its values. Drag to move.</output>
</div>
)html";

inline constexpr std::string_view kPageScript = R"html(<script>
'use strict';
const MAX_ZOOM = 32, BLINK_MS = 400;
const hex = (number, digits) => number.toString(16).toUpperCase().padStart(digits, '0');

// One of an exhibit's pictures, in a box that scrolls.
class Pane {
  constructor(figure) {
    this.role = figure.dataset.role;
    this.halfwords = 'halfwords' in figure.dataset;
    this.caption = figure.querySelector('figcaption');
    this.view = figure.querySelector('.view');
    this.sheet = figure.querySelector('.sheet');
    this.image = figure.querySelector('img');
    this.mark = this.sheet.appendChild(Object.assign(document.createElement('div'), {className: 'mark', hidden: true}));
  }

  valueAt(x, y) {
    const {naturalWidth: width, naturalHeight: height} = this.image;
    if (x >= width || y >= height) return 'outside';
    if (!this.pixels) {
      const context = Object.assign(document.createElement('canvas'), {width, height}).getContext('2d');
      context.drawImage(this.image, 0, 0);
      this.pixels = context.getImageData(0, 0, width, height).data;
    }
    const [r, g, b] = this.pixels.subarray(4 * (y * width + x));
    if (!this.halfwords) return '#' + hex(r << 16 | g << 8 | b, 6);
    const halfword = r >> 3 | g >> 3 << 5 | b >> 3 << 10 | (b & 1) << 15;
    return `${hex(halfword, 4)} (r ${r >> 3}, g ${g >> 3}, b ${b >> 3}, mask ${b & 1})`;
  }
}

class Exhibit {
  constructor(element) {
    this.element = element;
    this.panes = [...element.querySelectorAll('figure')].map(figure => new Pane(figure));
    this.first = 'x' in element.dataset ? [Number(element.dataset.x), Number(element.dataset.y)] : null;
    this.pointed = this.first;
    this.button('blink').disabled = this.panes.length < 2;
    this.button('first').disabled = !this.first;
    this.button('blink').onclick = () => this.toggleBlink();
    this.button('in').onclick = () => this.setZoom(this.zoom * 2, this.center());
    this.button('out').onclick = () => this.setZoom(this.zoom / 2, this.center());
    this.button('first').onclick = () => {
      this.setZoom(Math.max(this.zoom, 8), this.first);
      this.pointAt(this.first);
    };
    this.panes.forEach(pane => this.listenTo(pane));
    this.setZoom(1, this.first ?? [0, 0]);
  }

  button(name) { return this.element.querySelector(`[data-do=${name}]`); }

  listenTo(pane) {
    pane.sheet.onpointermove = event => {
      if (event.buttons & 1) pane.view.scrollBy(-event.movementX, -event.movementY);
      const box = pane.image.getBoundingClientRect();
      this.pointAt([event.clientX - box.left, event.clientY - box.top]
          .map(offset => Math.max(0, Math.floor(offset / this.zoom))));
    };
    pane.view.onscroll = () => {
      for (const other of this.panes) other.view.scrollTo(pane.view.scrollLeft, pane.view.scrollTop);
    };
  }

  center() {
    const {scrollLeft, scrollTop, clientWidth, clientHeight} = this.panes[0].view;
    return [(scrollLeft + clientWidth / 2) / this.zoom - 0.5, (scrollTop + clientHeight / 2) / this.zoom - 0.5];
  }

  setZoom(zoom, [x, y]) {
    this.zoom = zoom;
    this.element.querySelector('.zoom').textContent = zoom + '\u00d7';
    this.button('out').disabled = zoom === 1;
    this.button('in').disabled = zoom === MAX_ZOOM;
    for (const image of this.element.querySelectorAll('img')) image.style.width = image.naturalWidth * zoom + 'px';
    for (const {view} of this.panes) {
      view.scrollTo((x + 0.5) * zoom - view.clientWidth / 2, (y + 0.5) * zoom - view.clientHeight / 2);
    }
    this.placeMarks();
  }

  placeMarks() {
    if (!this.pointed) return;
    const [left, top, size] = [...this.pointed, 1].map(number => number * this.zoom + 'px');
    for (const {mark} of this.panes) {
      mark.hidden = false;
      Object.assign(mark.style, {left, top, width: size, height: size});
    }
  }

  pointAt([x, y]) {
    this.pointed = [x, y];
    this.placeMarks();
    const values = this.panes.filter(pane => pane.role !== 'difference')
        .map(pane => `${pane.role} ${pane.valueAt(x, y)}`);
    this.element.querySelector('output').textContent = `(${x}, ${y})   ${values.join('   ')}`;
  }

  // The pane of the actual picture shows it and the expected one in turn.
  toggleBlink() {
    const [expected, actual] = this.panes;
    if (!this.other) {
      this.other = Object.assign(expected.image.cloneNode(), {className: 'other'});
      actual.image.after(this.other);
    }
    const show = pane => {
      this.other.style.visibility = pane === expected ? 'visible' : 'hidden';
      actual.caption.textContent = pane.role;
      this.shown = pane;
    };
    clearInterval(this.timer);
    this.timer = this.timer ? 0 : setInterval(() => show(this.shown === actual ? expected : actual), BLINK_MS);
    show(this.timer ? expected : actual);
    this.button('blink').setAttribute('aria-pressed', Boolean(this.timer));
  }
}

addEventListener('load', () => document.querySelectorAll('.exhibit').forEach(element => new Exhibit(element)));
</script>
)html";

}  // namespace psx::golden
