// Bootstrap's dropdown, tabs and modal, with their transitions.
import "bootstrap";
import "bootstrap/dist/css/bootstrap.css";

document.querySelector("main").innerHTML = `
  <div class="dropdown">
    <button class="btn btn-primary" data-bs-toggle="dropdown" aria-expanded="false">Account</button>
    <ul class="dropdown-menu">
      <li><button class="dropdown-item" data-bs-toggle="modal" data-bs-target="#settings">Settings</button>
    </ul>
  </div>
  <div class="modal fade" id="settings" tabindex="-1" aria-label="Settings">
    <div class="modal-dialog"><form class="modal-content p-3">
      <div class="form-floating"><input class="form-control" id="mail" name="mail" placeholder=""><label for="mail">Email</label></div>
      <select class="form-select" name="plan" aria-label="Plan"><option>Free<option>Team</select>
      <input type="checkbox" class="btn-check" id="news" name="news"><label class="btn" for="news">Newsletter</label>
      <button class="btn" type="button" data-bs-dismiss="modal">Done</button>
    </form></div>
  </div>`;
document.addEventListener("hidden.bs.modal", () => {
  window.saved = Object.fromEntries(new FormData(document.forms[0]));
});
