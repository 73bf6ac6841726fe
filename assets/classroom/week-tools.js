// The buttons under each week of the course. All need the server.
import { all, listen, onClick } from "../player/dom.js";
import { go } from "../player/navigation.js";
import { state } from "../player/player.js";

let settingHomework = false;

/** @type {Record<string, (week: number, course: any) => Promise<unknown>>} */
const TOOLS = {
  async homework(week, { kits }) {
    await go(kits[week].homework.link);
    settingHomework = true;
  },
  quiz: async (week, { practice }) =>
    (await import("../practice/quiz.js")).showQuizBanks(practice, week),
  kit: async (week, { kits }) => (await import("../course/kit.js")).showKit(week, kits[week]),
};

onClick("[data-week-tool]", ({ dataset }) =>
  TOOLS[dataset.weekTool](Number(dataset.number), state.page),
);
listen("leaving", () => {
  settingHomework = false;
});
listen("rest", () => {
  if (settingHomework) all("[data-tool=homework]")[0].click();
  settingHomework = false;
});
