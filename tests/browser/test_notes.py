from django.urls import reverse
from playwright.sync_api import expect

PASTE_AN_IMAGE = """async (field) => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext("2d").fillRect(0, 0, 20, 20);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], "image.png"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def test_a_pasted_image_is_put_in_the_note(open_page, gm, campaign):
    page = open_page(gm, reverse("notes:create", args=[campaign.pk]))
    page.get_by_label("Title").fill("The letter")
    page.get_by_label("Text").evaluate(PASTE_AN_IMAGE)
    page.wait_for_function("() => document.forms['note-form'].text.value.includes('](image:')")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note-body img")).to_have_js_property("naturalWidth", 40)
