// The one script of a night's screens and of a table's phone. Its modules outlast each screen, and meet in events:
//   page {how}    a screen has been shown        news       the room, as it now is
//   slips         the outbox has changed         answer     the server's word on a slip
//   cards         cards that changed elsewhere   drawn      the cards show the outbox
//   hurry         ask for news now               printed    a PDF has been saved, and the page is still here
//   touch         why polls fail, or nothing     failed     why a link or form did
//   cells         typed totals have changed      stored     the grid, as a save left it
//   filled        Next has run out of boxes
// They listen in the order of these imports: a screen's cards and tally are drawn before its drafts are judged.
import "./notices.js";
import "./scoring.js";
import "./round.js";
import "./big-round.js";
import "./phone.js";
import "./totals.js";
import "./drafts.js";
import "./countdown.js";
import "./pdf-progress.js";
import "./staging.js";
import { startFollowing } from "./following.js";

startFollowing();
