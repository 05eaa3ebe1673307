/** Actors and what holds them: items, effects, scenes, tokens and combats. */

import { Document, register } from "./document.js";
import { ActorSheet, ActorSheetV2 } from "./sheets.js";
import { system } from "./systems.js";
import { Collection, getProperty, mergeObject, setProperty } from "./utils.js";

const ADD = 2;

export class Actor extends Document {
  prepareData() {
    if (!("effects" in this)) return; // A draft, before the server fills in defaults.
    const effects = this.effects.filter((effect) => effect.active);
    this.statuses = new Set(effects.flatMap((effect) => [...effect.statuses]));
    for (const { key, mode, value } of effects.flatMap((effect) => effect.changes)) {
      setProperty(this, key, Number(value) + (mode === ADD ? getProperty(this, key) : 0));
    }
    system.prepare?.(this);
    mergeObject(this.system, this._source._prepared ?? {});
  }
  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get inCombat() {
    return Boolean(game.combat?.getCombatantsByActor(this).length);
  }
  get sheet() {
    if (!("_sheet" in this)) {
      this._sheet = new (system.sheetV2 ? ActorSheetV2 : ActorSheet)({ document: this });
    }
    return this._sheet;
  }
  rollSkill(key, options) {
    return system.rollSkill(this, key, options);
  }
  async update(changes, options) {
    const stored = await super.update(changes, options);
    return system.updated?.(this) ?? stored;
  }
  getActiveTokens(linked = false, asDocuments = false) {
    if (!canvas.ready) return [];
    return canvas.scene.tokens
      .filter((token) => (this.isToken ? token === this.token : token.actorId === this.id))
      .filter((token) => !linked || token.actorLink)
      .map((token) => (asDocuments ? token : token.object));
  }
}

class Item extends Document {
  get actor() {
    return this.parent;
  }
}

class ActiveEffect extends Document {
  prepareData() {
    this.statuses = new Set(this._source.statuses);
  }
  get active() {
    return !this.disabled;
  }
}

class TokenDocument extends Document {
  prepareData() {
    const base = game.actors.get(this._source.actorId);
    if (!base || this._source.actorLink) {
      this.actor = base ?? null;
      return;
    }
    const source = mergeObject(base._source, this._source.delta ?? {}, { inplace: false });
    if ("actor" in this && this.actor?.isToken) this.actor._initialize(source);
    else this.actor = new Actor(source, { parent: this });
  }
  get baseActor() {
    return game.actors.get(this.actorId);
  }
  get object() {
    return canvas.tokens?.get(this.id) ?? null;
  }
  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

class Combatant extends Document {
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? game.actors.get(this.actorId) ?? null;
  }
}

class Combat extends Document {
  get started() {
    return this.round > 0;
  }
  getCombatantsByActor(actor) {
    return this.combatants.filter((each) =>
      actor.isToken ? each.tokenId === actor.token.id : each.actorId === actor.id,
    );
  }
}

class Scenes extends Collection {
  get active() {
    return this.find((scene) => scene.active);
  }
  get viewed() {
    return canvas.scene ?? undefined;
  }
  get current() {
    return this.viewed ?? this.active;
  }
}

register("Actor", Actor);
register("Item", Item);
register("ActiveEffect", ActiveEffect);
register("Scene", class Scene extends Document {}, new Scenes());
register("Token", TokenDocument);
register("Combat", Combat);
register("Combatant", Combatant);
